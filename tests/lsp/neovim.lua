-- A writer's session, with Neovim's own client and commands. It prints what the writer sees after each step.

local seen = {}

local function underlined()
  local words = {}
  for _, found in ipairs(vim.diagnostic.get(0)) do
    table.insert(words, vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1])
  end
  return words
end

local function step(name, count)
  local function has_settled()
    return #vim.diagnostic.get(0) == count
  end
  assert(vim.wait(120000, has_settled, 20), name .. ": " .. vim.inspect(vim.diagnostic.get(0)))
  seen[name] = underlined()
end

local function act(index, title)
  local found = vim.diagnostic.get(0)[index]
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title, 1, true) ~= nil
    end,
  })
end

vim.cmd.edit("a.md")
step("open", 3)
act(1, "Change 天汽 to 天气")
step("accept", 2)
vim.cmd("normal! Go\r我门一起去公园散步吧。")
step("type", 3)
act(1, "Ignore")
step("ignore", 2)
act(1, "Add")
step("add", 1)
vim.fn.writefile({ "[replace]", '"帐号" = "账号"' }, "spellgcn.toml")
step("settings", 2)
act(1, "Accept all")
step("accept all", 0)
vim.cmd("silent write")
io.stdout:write(vim.json.encode(seen))
