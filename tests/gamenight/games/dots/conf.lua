function love.conf(t)
  t.identity = "dots"
  t.window.width, t.window.height, t.window.borderless = 640, 360, true
  t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false
end
