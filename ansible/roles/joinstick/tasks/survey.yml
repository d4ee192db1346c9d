---
- name: Ask which way Ansible came in
  ansible.builtin.raw: echo "connection $SSH_CONNECTION"
  become: false # sudo forgets it
  check_mode: false
  changed_when: false
  register: joinstick_login

- name: Look the Pi over
  joinstick_survey:
    connection: "{{ joinstick_login.stdout | regex_findall('connection (.*)') | last | trim }}"
  register: joinstick_pi
