"""The launcher on the box's own HDMI screen: cage, Chromium and sound."""
