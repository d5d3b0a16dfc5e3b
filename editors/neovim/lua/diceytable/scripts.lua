-- :DiceyTableOpenScript shows a script that is stored in the setup, read-only.
local M = {}

local function show(script, root)
  if vim.trim(script.text) == '' then
    return vim.notify(("The script '%s' is empty: it holds no code yet."):format(script.name))
  end
  local name = ('diceytable-script://%s/%s'):format(root, script.fileName)
  local buffer = vim.fn.bufadd(name)
  -- A buffer of this type has no file, so it can be neither read from one nor saved to one.
  vim.bo[buffer].buftype = 'nofile'
  vim.bo[buffer].swapfile = false
  vim.fn.bufload(buffer)
  vim.bo[buffer].readonly, vim.bo[buffer].modifiable = false, true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split((script.text:gsub('\r\n?', '\n')), '\n'))
  vim.bo[buffer].readonly, vim.bo[buffer].modifiable = true, false
  vim.bo[buffer].filetype = 'typescript'
  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    vim.api.nvim_open_win(buffer, true, { win = 0, vertical = false })
  else
    vim.api.nvim_set_current_win(window)
  end
end

local function choose(scripts, root)
  if #scripts == 0 then
    return vim.notify("This mod's setup holds no scripts.")
  end
  local at_cursor = vim.iter(scripts):find(function(script)
    return script.isAtCursor
  end)
  if at_cursor or #scripts == 1 then
    return show(at_cursor or scripts[1], root)
  end
  local function name_of(script)
    return script.name
  end
  vim.ui.select(scripts, { prompt = 'Open script', format_item = name_of }, function(script)
    if script then
      show(script, root)
    end
  end)
end

function M.open()
  local client = vim.lsp.get_clients({ name = 'diceytable_ls', bufnr = 0 })[1]
  if not client then
    return vim.notify('Open the setup or the manifest of a mod first.', vim.log.levels.WARN)
  end
  local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local params = { uri = cursor.textDocument.uri, position = cursor.position }
  client:request('diceytable/setupScripts', params, function(failure, scripts)
    if failure then
      return vim.notify('diceytable-ls: ' .. failure.message, vim.log.levels.ERROR)
    end
    choose(scripts, client.root_dir)
  end, 0)
end

function M.enable()
  vim.api.nvim_create_user_command('DiceyTableOpenScript', M.open, { desc = 'Show a script of the setup, read-only' })
end

return M
