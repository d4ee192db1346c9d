// What the Settings tab calls each setting. The box alone judges their values.

/** @typedef {{ key: string, label: string, help?: string, choices?: [string, string][], empty?: string }} Field */

/** @type {{ title: string, anywhere?: boolean, fields: Field[] }[]} */
export const GROUPS = [
  {
    title: 'The box’s Wi-Fi',
    fields: [
      { key: 'wifi_name', label: 'Name', empty: 'Made by the box' },
      { key: 'wifi_password', label: 'Password', help: '8 to 63 characters. Guests see it on the screen.', empty: 'Made by the box' },
      { key: 'country', label: 'Country', help: 'Two letters, such as US, GB or DE. It tells the box which channels are legal.' },
      { key: 'band', label: 'Band', choices: [['2.4', '2.4 GHz: for every phone'], ['5', '5 GHz: less crowded']] },
      {
        key: 'mode',
        label: 'How guests connect',
        choices: [['hotspot', 'Own Wi-Fi, welcome page'], ['quiet', 'Own Wi-Fi, no welcome page'], ['home', 'My home network']],
        help: 'If your home network is not found, the box starts its own Wi-Fi again.',
      },
      { key: 'home_wifi_name', label: 'Home Wi-Fi name', help: 'Leave it empty if the box has a network cable.' },
      { key: 'home_wifi_password', label: 'Home Wi-Fi password', help: 'If it has no password, write: none' },
    ],
  },
  {
    title: 'TV on the HDMI port',
    fields: [{ key: 'hdmi_resolution', label: 'Picture', choices: [['1080p', '1080p: sharper'], ['720p', '720p: smoother on a Pi 3']] }],
  },
  {
    title: 'Small screen, button and light',
    fields: [
      {
        key: 'display',
        label: 'OLED chip',
        choices: [['auto', 'Find out by itself'], ['ssd1306', 'SSD1306'], ['sh1106', 'SH1106'], ['ssd1309', 'SSD1309'], ['off', 'No OLED']],
        help: 'If the picture is noisy or shifted, try SH1106.',
      },
      { key: 'display_bus', label: 'OLED wiring', choices: [['i2c', 'I2C (4 pins)'], ['spi', 'SPI (7 pins)']] },
      { key: 'display_height', label: 'OLED size', choices: [['64', '128 × 64'], ['32', '128 × 32']] },
      { key: 'display_rotate', label: 'OLED mounting', choices: [['0', 'Upright'], ['180', 'Upside down']] },
      { key: 'button_pin', label: 'Button’s pin', help: 'A GPIO number from 4 to 27, or off.' },
      { key: 'led_pin', label: 'Light’s pin', help: 'A GPIO number from 4 to 27, or off.' },
    ],
  },
  {
    title: 'This page',
    anywhere: true,
    fields: [{ key: 'admin_password', label: 'New admin password', help: '8 to 64 characters. Other devices are signed out.', empty: 'Unchanged' }],
  },
];
