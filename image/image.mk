# The SD card image: see docs/image.md.
.PHONY: image test-image test-image-slow test-power-cuts image-for-tests

# Empty: download Raspberry Pi's 19-client Wi-Fi firmware. Else a local copy of it, or `debian`.
FIRMWARE ?=

image:
	scripts/setup packages image
	image/build build/release '$(FIRMWARE)'
	image/release build/release dist

# The simulated radios load no firmware, so the tests need not download any.
image-for-tests: setup
	scripts/setup packages image
	image/build build/image '$(or $(FIRMWARE),debian)'

# One core takes the power cuts, and the other the rest.
test-image: image-for-tests
	.venv/bin/pytest tests/image -m 'image and not slow and not power_cuts' -n 2 --dist loadgroup --durations=5 $(ARGS)

test-image-slow: image-for-tests
	.venv/bin/pytest tests/image -m 'image and slow' --durations=5 $(ARGS)

test-power-cuts: image-for-tests
	.venv/bin/pytest tests/image/test_power_cuts.py -m power_cuts --verbose --capture=no $(ARGS)
