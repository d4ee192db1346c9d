"""The process that drives the OLED, the button, the LED and, on small boards, the HDMI screen."""
