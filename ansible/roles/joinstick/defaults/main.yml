---
# The keys of joinstick.ini: see docs/settings.md.
joinstick_settings: {}

# A folder of games on this computer. Empty: leave the Pi's games as they are.
joinstick_games: ""

# Whether the launcher has the HDMI screen, in place of any desktop.
joinstick_hdmi: true

# Whether to restart, once the play is over, each Pi on which something waits for the next boot.
joinstick_reboot: false

# Whether devices on the hotspot can reach sshd. By default, only on a Pi that Ansible reaches by Wi-Fi.
joinstick_ssh_on_hotspot: "{{ joinstick_pi.over_wifi }}"

# What `make package` builds.
joinstick_package: "{{ role_path }}/../../../dist/joinstick.deb"
