---
# Copy this to inventory.yml. docs/ansible.md explains each variable.
joinstick:
  hosts:
    pi-one.local:
    pi-two.local:
  vars:
    ansible_user: pi
    joinstick_games: ~/party-games
    joinstick_settings:
      wifi_name: "Party {{ inventory_hostname_short }}"
      country: GB
      # !unsafe keeps Ansible from reading {{ and {% in a text. Left empty, each Pi makes its own.
      wifi_password: !unsafe ""
      admin_password: !unsafe ""
