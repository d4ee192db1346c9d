-- Reads the JSON that a host writes: compact, and with no \u escapes outside control characters.
local function value(text, at)
  local first = text:sub(at, at)
  if first == "{" or first == "[" then
    local result, index = {}, 0
    if text:find("^[%]}]", at + 1) then return result, at + 2 end
    repeat
      index = index + 1
      local key = index
      if first == "{" then key, at = value(text, at + 1) end
      result[key], at = value(text, at + 1)
    until text:sub(at, at) ~= ","
    return result, at + 1
  elseif first == '"' then
    local last = text:find('["\\]', at + 1)
    while text:sub(last, last) == "\\" do last = text:find('["\\]', last + 2) end
    return (text:sub(at + 1, last - 1):gsub("\\(.)", "%1")), last + 1
  end
  local word = text:match("^[%w.+-]+", at)
  return tonumber(word) or word == "true", at + #word
end

return function(text) return (value(text, 1)) end
