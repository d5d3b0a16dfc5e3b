-- Neovim's own completion replaces text up to the cursor only, whatever range the server gives.
-- Inside a string that would leave the old closing quote behind, so this removes the rest of the range.
local M = {}

local line_when_asked = ''

local function remember_line(event)
  local request = event.data.request
  if request.type == 'pending' and request.method == 'textDocument/completion' then
    line_when_asked = vim.api.nvim_get_current_line()
  end
end

local function remove_rest_of_range()
  local completed = vim.v.completed_item
  local source = vim.tbl_get(completed, 'user_data', 'nvim', 'lsp')
  local client = source and vim.lsp.get_client_by_id(source.client_id)
  local range = client and client.name == 'diceytable_ls' and vim.tbl_get(source, 'completion_item', 'textEdit', 'range')
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  if not range or range['end'].line ~= row - 1 then
    return
  end
  local range_end = vim.str_byteindex(line_when_asked, client.offset_encoding, range['end'].character, false)
  local line, kept = vim.api.nvim_get_current_line(), line_when_asked:sub(range_end + 1)
  local was_inserted = vim.endswith(line:sub(1, column), completed.word)
  if was_inserted and vim.endswith(line, kept) and column < #line - #kept then
    vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, #line - #kept, {})
  end
end

function M.enable()
  local group = vim.api.nvim_create_augroup('diceytable.completion', {})
  vim.api.nvim_create_autocmd('LspRequest', { group = group, callback = remember_line })
  -- On CompleteDone, Neovim expands snippets and moves the cursor.
  vim.api.nvim_create_autocmd('CompleteDonePre', { group = group, callback = remove_rest_of_range })
end

return M
