---
galaxy_info:
  author: The joinstick appliance's authors
  description: Turns a Raspberry Pi into a party console whose gamepads are phones.
  license: MIT
  min_ansible_version: "2.19"
  standalone: false
