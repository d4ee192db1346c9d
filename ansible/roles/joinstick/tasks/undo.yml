---
- name: Survey
  ansible.builtin.import_tasks: survey.yml

- name: Remove the package, and give back the radio and the screen
  ansible.builtin.script: undo {{ '--later' if joinstick_later else '' }}
  vars:
    joinstick_later: "{{ joinstick_pi.over_wifi and joinstick_pi.radio_is_ours }}"
  when: joinstick_pi.touched
  changed_when: true
  register: joinstick_undo

- name: Say what is left to do
  ansible.builtin.debug:
    msg: "{{ joinstick_undo.stdout_lines | select('match', 'Undone|In 15 seconds') }}"
  when: joinstick_undo.stdout_lines is defined
