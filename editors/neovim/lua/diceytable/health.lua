-- :checkhealth diceytable tries the server, and says of each open file why it is or is not attached.
local health = vim.health

local M = {}

local NAME = 'diceytable_ls'
local INSTALL = 'In a clone of diceytable-ls, run `pipx install .` or `uv tool install .`'
local SET_PATH = "Or give its full path: vim.lsp.config('diceytable_ls', { cmd = { '/path/to/diceytable-ls' } })"
local VERSION_TIMEOUT_MS = 20000

local function check_enabled()
  -- is_enabled() came with Neovim 0.11.2.
  if not vim.lsp.is_enabled then
    health.info('This Neovim cannot tell whether diceytable_ls is enabled')
  elseif vim.lsp.is_enabled(NAME) then
    health.ok('diceytable_ls is enabled')
  else
    health.error('diceytable_ls is not enabled', "Add to init.lua: vim.lsp.enable('diceytable_ls')")
  end
end

local function check_server(command)
  if type(command) ~= 'table' then
    return health.info('cmd is a function, so the server was not tried')
  end
  if vim.fn.executable(command[1]) == 0 then
    return health.error(command[1] .. ' was not found', { INSTALL, SET_PATH })
  end
  local path = vim.fn.exepath(command[1])
  local has_run, result = pcall(function()
    return vim.system(vim.list_extend({ path, unpack(command, 2) }, { '--version' })):wait(VERSION_TIMEOUT_MS)
  end)
  if has_run and result.code == 0 then
    health.ok(('%s at %s'):format(vim.trim(result.stdout), path))
  else
    health.error(('%s does not run: %s'):format(path, vim.trim(has_run and result.stderr or result)), INSTALL)
  end
end

local function check_file(buffer)
  local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':~:.')
  local filetype, filetypes = vim.bo[buffer].filetype, vim.lsp.config[NAME].filetypes
  if #vim.lsp.get_clients({ name = NAME, bufnr = buffer }) > 0 then
    health.ok(name .. ': attached')
  elseif not vim.list_contains(filetypes, filetype) then
    health.info(("%s: left alone, its filetype '%s' is none of %s"):format(name, filetype, table.concat(filetypes, ', ')))
  elseif not require('diceytable.root').of(buffer) then
    health.info(name .. ': left alone, no diceytable.mod.json at or above it')
  else
    health.warn(name .. ': not attached', 'Mend any error above, then :edit the file. If it persists, read the log.')
  end
end

function M.check()
  health.start('Set-up')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Neovim 0.11 or later is needed')
  end
  check_enabled()
  check_server(vim.lsp.config[NAME].cmd)
  health.info('Log: ' .. vim.lsp.log.get_filename())

  health.start('Open files')
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufloaded = 1, buflisted = 1 })) do
    -- A name such as health:// is no file's.
    if buffer.name ~= '' and not buffer.name:find('://') then
      check_file(buffer.bufnr)
    end
  end
end

return M
