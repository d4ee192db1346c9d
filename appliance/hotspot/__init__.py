"""The box's own network: radio, DHCP, DNS, firewall and captive portal."""
