-- Tells the server to look for changes on disk, since Neovim watches no files on Linux.
local root = require('diceytable.root')

local M = {}

-- A file may have been opened before its folder had a manifest.
local function attach_open_files(client)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if
      vim.api.nvim_buf_is_loaded(buffer)
      and not client.attached_buffers[buffer]
      and vim.list_contains(client.config.filetypes or {}, vim.bo[buffer].filetype)
      and root.of(buffer) == client.root_dir
    then
      vim.lsp.buf_attach_client(buffer, client.id)
    end
  end
end

local function refresh()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'diceytable_ls' })) do
    -- To the server, an empty list means that anything may have changed.
    client:notify('workspace/didChangeWatchedFiles', { changes = {} })
    attach_open_files(client)
  end
end

-- Neovim tells of a rename's text edits before it moves the files, and then tells of nothing.
local function refresh_after_rename(event)
  local request = event.data.request
  if request.type == 'complete' and request.method == 'textDocument/rename' then
    -- The answer is applied only after this event.
    vim.schedule(refresh)
  end
end

function M.enable()
  local group = vim.api.nvim_create_augroup('diceytable.refresh', {})
  vim.api.nvim_create_autocmd('LspRequest', { group = group, callback = refresh_after_rename })
  vim.api.nvim_create_autocmd({ 'FocusGained', 'VimResume', 'TermLeave', 'ShellCmdPost', 'BufWritePost' }, {
    group = group,
    desc = 'Have diceytable-ls recheck the disk',
    callback = refresh,
  })
end

return M
