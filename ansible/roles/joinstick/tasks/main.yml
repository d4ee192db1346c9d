---
- name: Check the folder of games
  ansible.builtin.fail:
    msg: "joinstick_games: there is no folder {{ joinstick_games }}. Nothing was changed."
  when:
    - joinstick_games | default('', true) | length > 0
    - joinstick_games | expanduser is not directory

- name: Find the package
  ansible.builtin.stat:
    path: "{{ joinstick_package }}"
    checksum_algorithm: sha256
    follow: true
  delegate_to: localhost
  become: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  register: joinstick_package_file

- name: Check the package
  ansible.builtin.fail:
    msg: There is no {{ joinstick_package }}. Run `make package` first.
  when: not joinstick_package_file.stat.exists

- name: Survey
  ansible.builtin.import_tasks: survey.yml

- name: Check the Pi
  ansible.builtin.fail:
    msg: "{{ joinstick_pi.refusals | join(' ') }} Nothing was changed."
  when: joinstick_pi.refusals | length > 0

- name: Fit the package's units to this system
  joinstick_units:
    drop_ins: "{{ joinstick_drop_ins }}"

- name: Install the package
  when: joinstick_pi.package_checksum != joinstick_package_file.stat.checksum
  block:
    - name: Send the package
      ansible.builtin.copy:
        src: "{{ joinstick_package }}"
        dest: /var/lib/joinstick-ansible/joinstick.deb
        mode: "0644"

    - name: Install it and what it depends on
      ansible.builtin.script: install
      changed_when: true

- name: Push the settings
  when: joinstick_pi.package_checksum | length > 0 or not ansible_check_mode
  block:
    - name: Write joinstick.ini
      joinstick_settings:
        over_wifi: "{{ joinstick_pi.over_wifi }}"
        radio_is_ours: "{{ joinstick_pi.radio_is_ours }}"
      no_log: true
      register: joinstick_ini

    - name: Check the settings
      ansible.builtin.fail:
        msg: "joinstick_settings: {{ joinstick_ini.faults | join('; ') }}. The Pi keeps its earlier settings."
      when: joinstick_ini.faults | length > 0

- name: Push the games
  joinstick_games:
    src: "{{ joinstick_games }}"
    dest: /data/games
  when: joinstick_games | default('', true) | length > 0

- name: Turn on the header's buses, on Raspberry Pi OS
  ansible.builtin.blockinfile:
    path: /boot/firmware/config.txt
    marker: "# {mark} joinstick"
    block: |
      [all]
      {% for bus in joinstick_ini.buses %}
      dtparam={{ bus }}=on
      {% endfor %}
  when: joinstick_pi.raspberry_pi_os and joinstick_ini.buses is defined
  register: joinstick_buses

- name: Start what can start now
  ansible.builtin.script: >-
    start
    {{ '--spare-radio' if joinstick_pi.over_wifi and (joinstick_pi.radio_is_ours or joinstick_ini.uses_radio) else '' }}
    {{ '--hotspot' if joinstick_ini.hotspot else '' }}
    {{ '--hdmi' if joinstick_hdmi | bool else '' }}
    {{ '--new-buses' if joinstick_buses is changed else '' }}
  when: not ansible_check_mode
  register: joinstick_start
  changed_when: "'changed' in joinstick_start.stdout_lines"

- name: Finish
  vars:
    joinstick_waiting: "{{ joinstick_start.stdout_lines | default([]) | select('match', 'At the next boot') }}"
  block:
    - name: Say what is left to do
      ansible.builtin.debug:
        msg: "{{ joinstick_pi.advice + joinstick_waiting }}"
      when: (joinstick_pi.advice + joinstick_waiting) | length > 0

    - name: Restart the Pi once the play is over
      ansible.builtin.command: systemd-run --on-active=15 --timer-property=AccuracySec=1 systemctl reboot
      changed_when: true
      when: joinstick_reboot | bool and joinstick_waiting | length > 0
