---
- name: Turn Pis into party consoles
  hosts: joinstick
  become: true
  gather_facts: false
  roles:
    - joinstick
