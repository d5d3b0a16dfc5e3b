-- Neovim's plugin managers install the top of a repository. This loads the client, which is in editors/neovim.
local repository = vim.fs.dirname(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)))
vim.opt.runtimepath:append(repository .. '/editors/neovim')
if vim.fn.has('nvim-0.11') == 0 then
  return vim.notify('diceytable-ls needs Neovim 0.11 or later.', vim.log.levels.WARN)
end
vim.lsp.enable('diceytable_ls')

-- If the server is not installed, Neovim says so only in its log, where an author would not look.
vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('diceytable.plugin', {}),
  pattern = 'json',
  callback = function(event)
    local command = vim.lsp.config.diceytable_ls.cmd
    if type(command) == 'table' and vim.fn.executable(command[1]) == 0 and require('diceytable.root').of(event.buf) then
      vim.notify_once(command[1] .. ' was not found. See :checkhealth diceytable', vim.log.levels.WARN)
    end
  end,
})
