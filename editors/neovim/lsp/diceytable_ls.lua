---@type vim.lsp.Config
return {
  cmd = { 'diceytable-ls', '--stdio' },
  filetypes = { 'json', 'jsonc', 'javascript', 'toml' },
  -- With root_markers, Neovim would attach to every file of these types.
  root_dir = function(buffer, start_in)
    local root = require('diceytable.files').root_if_served(buffer)
    if root then
      require('diceytable.completion').enable()
      require('diceytable.refresh').enable()
      require('diceytable.scripts').enable()
      start_in(root)
    end
  end,
}
