---
# Where this system differs from the image. Each is written to /etc/systemd/system/UNIT.d/joinstick.conf.
joinstick_drop_ins:
  joinstick-network.service: |
    [Unit]
    # If a first run stops short of the settings, the radio stays the owner's.
    ConditionPathExists=/boot/firmware/joinstick.ini
    [Service]
    ReadWritePaths=-/boot/firmware/PASSWORDS.TXT
    {% if joinstick_ssh_on_hotspot | bool %}
    # In home mode there are no rules to add to.
    ExecStartPost=-/usr/sbin/nft insert rule inet joinstick guests \
        ip daddr 10.77.0.1 tcp dport {{ joinstick_pi.ssh_port }} accept
    {% endif %}

  nftables.service: |
    # Debian's own rules begin and end by flushing all others.
    [Service]
    ExecStartPost=-/usr/bin/systemctl --no-block try-restart joinstick-network.service
    ExecReload=-/usr/bin/systemctl --no-block try-restart joinstick-network.service
    ExecStopPost=-/usr/bin/systemctl --no-block try-restart joinstick-network.service

  joinstick-avahi.service: |
    # Debian's Avahi goes on announcing the Pi's own name, by which Ansible may know it.
    [Unit]
    ConditionPathExists=!/usr/lib/systemd/system/avahi-daemon.service

  joinstick-dhcpcd.service: |
    # Only for a radio that joins home_wifi_name. The cable is the system's.
    [Unit]
    ConditionPathExists=/run/joinstick/radio.env
    [Service]
    EnvironmentFile=/run/joinstick/radio.env
    ExecStart=
    ExecStart=/usr/sbin/dhcpcd -B -f /run/joinstick/dhcpcd.conf ${RADIO}
    RuntimeDirectoryPreserve=yes

  joinstick-display.service: |
    # Raspberry Pi OS gives the header's devices to groups of its own.
    [Service]
    {% for group in joinstick_pi.pin_groups %}
    SupplementaryGroups={{ group }}
    {% endfor %}

  joinstick-saves@.service: |
    # Native games' saves are where systemd puts them: nothing mounts /data/saves there.
    [Service]
    BindPaths=
    BindPaths=-/var/lib/private/joinstick-game:/data/saves /data/kiosk

  joinstick-kiosk.service: |
    [Service]
    {% if joinstick_hdmi | bool %}
    # A desktop that is running may hold unsaved work, so it keeps the screen until the next boot.
    ExecCondition=/bin/sh -c '! systemctl -q is-active display-manager.service'
    {% else %}
    ExecCondition=/bin/false
    {% endif %}

  display-manager.service: |
    [Unit]
    {% if joinstick_hdmi | bool %}
    # The launcher has the screen.
    ConditionPathExists=!/usr/bin/joinstick
    {% endif %}
