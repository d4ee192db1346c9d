-- Dots: each player steers their own face, and scores with A. What happens is also written to
-- state.txt among the saves, one line for the phase and one for each player.
local ffi = require("ffi")
local socket = require("socket")
local decode = require("json")

-- LÖVE cannot hide its window, so GameNight games ask SDL.
ffi.cdef("void *SDL_GL_GetCurrentWindow(void); void SDL_HideWindow(void *); void SDL_ShowWindow(void *);")
local function show(visible)
  if os.getenv("DOTS_STAYS_ON_TOP") then return end
  (visible and ffi.C.SDL_ShowWindow or ffi.C.SDL_HideWindow)(ffi.C.SDL_GL_GetCurrentWindow())
end

local host, unfinished, phase, dots, pads, written = nil, "", "idle", {}, {}, ""

local function rgb(hex)
  return tonumber(hex:sub(2, 3), 16) / 255, tonumber(hex:sub(4, 5), 16) / 255, tonumber(hex:sub(6, 7), 16) / 255
end

local function face(avatar)
  local art = decode(avatar)
  local pixels = love.image.newImageData(art.w, art.h)
  for at, color in ipairs(art.px) do
    if color then pixels:setPixel((at - 1) % art.w, math.floor((at - 1) / art.w), rgb(color)) end
  end
  return love.graphics.newImage(pixels)
end

local function seat(message)
  local before = dots
  dots = {}
  for _, each in ipairs(message.seats) do
    for _, player in ipairs(message.players) do
      if player.id == each.occupant.player_id then
        local dot = before[player.id] or { x = 0, score = 0 }
        dot.row, dot.controller, dot.player, dot.face = each.index, each.controller, player, face(player.avatar)
        dots[player.id] = dot
      end
    end
  end
end

local function enter(next_phase)
  phase = next_phase
  show(phase == "running")
end

local on = { party_updated = seat }
function on.prepare(message)
  seat(message)
  host:send(('{"type":"participation","session":"%s","instant_join":true}\n'):format(message.session))
  host:send(('{"type":"ready","session":"%s"}\n'):format(message.session))
end
function on.start() enter("running") end
function on.resume() enter("running") end
function on.pause() enter("paused") end
function on.dispose() dots = {}; enter("idle") end
function on.controller_frame(message)
  pads = {}
  for _, pad in ipairs(message.controllers) do pads[pad.controller] = pad end
  for _, dot in pairs(dots) do
    local down = pads[dot.controller] and pads[dot.controller].buttons % 2 == 1
    if down and not dot.down then dot.score = dot.score + 1 end
    dot.down = down
  end
end

function love.load()
  love.graphics.setDefaultFilter("nearest")
  love.graphics.setNewFont(20)
  show(false)
  host = assert(socket.connect(os.getenv("GAMENIGHT_ADDR"):match("(.+):(%d+)")))
  host:settimeout(0)
  local hello = '{"type":"hello","role":"game","game":"%s","token":"%s"}\n'
  host:send(hello:format(os.getenv("GAMENIGHT_GAME_ID"), os.getenv("GAMENIGHT_TOKEN")))
end

local function listen()
  while true do
    local line, problem, part = host:receive("*l", unfinished)
    unfinished = part or ""
    if problem == "closed" then love.event.quit() end
    if not line then return end
    local message = decode(line)
    if on[message.type] then on[message.type](message) end
  end
end

function love.update(dt)
  listen()
  local state = phase
  for _, dot in pairs(dots) do
    local pad = pads[dot.controller]
    if pad and phase == "running" then
      dot.x = math.max(-250, math.min(250, dot.x + pad.axes[1] / 32767 * 200 * dt))
    end
    local player = dot.player
    state = state .. ("\n%s %s %d %d %s"):format(player.name, player.color, dot.x, dot.score, pad and "on" or "off")
  end
  if state ~= written then
    written = state
    love.filesystem.write("next.txt", state)
    local saves = love.filesystem.getSaveDirectory()
    os.rename(saves .. "/next.txt", saves .. "/state.txt")
  end
  love.timer.sleep(0.02)
end

function love.draw()
  love.graphics.clear(0, 0.25, 0.25)
  for _, dot in pairs(dots) do
    local x, y = 320 + dot.x, 60 + dot.row * 85
    love.graphics.setColor(rgb(dot.player.color))
    love.graphics.circle("fill", x, y, 40)
    love.graphics.print(dot.player.name .. ": " .. dot.score, 10, y - 10)
    love.graphics.setColor(rgb(dot.player.skin_color))
    love.graphics.circle("fill", x, y, 24)
    love.graphics.setColor(1, 1, 1)
    love.graphics.draw(dot.face, x - 48, y - 56, 0, 2)
  end
end
