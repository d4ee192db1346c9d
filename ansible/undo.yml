---
- name: Turn party consoles back into plain Pis
  hosts: joinstick
  become: true
  gather_facts: false
  tasks:
    - name: Undo the role
      ansible.builtin.import_role:
        name: joinstick
        tasks_from: undo
