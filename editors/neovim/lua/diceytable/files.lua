-- Which buffers the server is attached to.
local M = {}

local MANIFESTS = { 'diceytable.mod.json', 'gametable.mod.json' }
local USUAL_PATHS = { 'setup.json', 'data/cardSchema.json', '.diceytable-ls.toml', unpack(MANIFESTS) }
local SIDECAR_KINDS = { 'meta', 'deck', 'assembly', 'prefab', 'die' }

local function manifest_in(folder)
  for _, name in ipairs(MANIFESTS) do
    local path = vim.fs.joinpath(folder, name)
    if vim.uv.fs_lstat(path) or vim.fn.bufloaded(path) == 1 then
      return path
    end
  end
end

local function text_of(path)
  if vim.fn.bufloaded(path) == 1 then
    return table.concat(vim.api.nvim_buf_get_lines(vim.fn.bufadd(path), 0, -1, false), '\n')
  end
  local file = vim.fn.filereadable(path) == 1 and io.open(path, 'rb')
  if not file then
    return ''
  end
  local text = file:read('*a') or ''
  file:close()
  -- Without its zero bytes, UTF-16 is legible enough to find a path in.
  return (text:gsub('%z', ''))
end

-- The server still takes a path in the wrong case or with the wrong slashes for the file it means.
local function comparable(path)
  return vim.fn.tolower((path:gsub('\\', '/'):gsub('^%.?/', '')))
end

-- Searches the text instead of parsing it, since a manifest with a syntax error is when the server is needed.
local function mentions(manifest, path)
  for literal in text_of(manifest):gmatch('"[^"\n]*%.[Jj][Ss]%a*"') do
    local is_valid, value = pcall(vim.json.decode, literal)
    if comparable(is_valid and value or literal:sub(2, -2)) == comparable(path) then
      return true
    end
  end
  return false
end

--- The mod that holds this buffer's file: its root, and its manifest's path.
function M.mod_of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if name == '' or name:match('^%a[%w+.-]+://') or vim.bo[buffer].buftype ~= '' then
    return nil
  end
  for folder in vim.fs.parents(vim.fs.normalize(name, { expand_env = false })) do
    local manifest = manifest_in(folder)
    if manifest then
      return folder, manifest
    end
  end
end

--- The mod's root, if the file has a name that mods use or the manifest mentions it.
function M.root_if_served(buffer)
  local root, manifest = M.mod_of(buffer)
  local path = root and vim.fs.relpath(root, vim.api.nvim_buf_get_name(buffer))
  if not path then
    return nil
  end
  local is_usual = vim.list_contains(USUAL_PATHS, path) or vim.list_contains(SIDECAR_KINDS, path:match('%.(%a+)%.json$'))
  return (is_usual or mentions(manifest, path)) and root or nil
end

return M
