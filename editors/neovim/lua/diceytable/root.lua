-- Finds the mod that a buffer is in. The server is silent on the files there that are not the mod's.
local M = {}

local function has_manifest(folder)
  return vim.iter({ 'diceytable.mod.json', 'gametable.mod.json' }):any(function(name)
    local path = vim.fs.joinpath(folder, name)
    return vim.uv.fs_lstat(path) ~= nil or vim.fn.bufloaded(path) == 1
  end)
end

--- The nearest folder above the buffer's file that has a manifest, saved or not.
function M.of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if name == '' or name:match('^%a[%w+.-]+://') or vim.bo[buffer].buftype ~= '' then
    return nil
  end
  return vim.iter(vim.fs.parents(vim.fs.normalize(name, { expand_env = false }))):find(has_manifest)
end

return M
