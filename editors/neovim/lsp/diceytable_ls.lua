-- How Neovim starts the server: for these file types, and only inside a mod.
---@type vim.lsp.Config
return {
  cmd = { 'diceytable-ls', '--stdio' },
  filetypes = { 'json', 'jsonc', 'javascript', 'toml' },
  -- The server asks for this command after a key is accepted, to open the list of its values.
  init_options = { suggestCommand = 'diceytable.suggest' },
  commands = {
    ['diceytable.suggest'] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
  },
  -- With root_markers, Neovim would attach to these types outside a mod too.
  root_dir = function(buffer, start_in)
    local root = require('diceytable.root').of(buffer)
    if root then
      require('diceytable.completion').enable()
      require('diceytable.refresh').enable()
      require('diceytable.scripts').enable()
      start_in(root)
    end
  end,
}
