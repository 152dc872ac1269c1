-- Drives `tinct lsp` from Neovim, set up with the very lines that the manual gives.
-- From the repository's root, with `tinct` on PATH: nvim --clean -l editors/neovim/test.lua

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(manual:match("```lua\n(.-)```")))()

local function same(found, expected)
  assert(vim.deep_equal(found, expected), vim.inspect(found) .. " is not " .. vim.inspect(expected))
end

local function wait_for(what, is_done)
  assert(vim.wait(20000, is_done, 5), "waited in vain for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

--- Puts the cursor on the first character of `text` in a line.
local function go_to(number, text)
  vim.api.nvim_win_set_cursor(0, { number, assert(line(number):find(text, 1, true)) - 1 })
end

local function errors_become(count)
  wait_for(count .. " diagnostics", function()
    return #vim.diagnostic.get(0) == count
  end)
  return vim.diagnostic.get(0)
end

local SHADER = {
  "struct Light { power: f32, colour: vec3f }",
  "const taps = 4u;",
  "fn shade(light: Light) -> f32 {",
  "  /* é🙂 */ let 𝒳 = light.power * taps;",
  "  /* é🙂 */ return 𝒳;",
  "}",
}

local function diagnostics_and_their_fixes()
  local found = errors_become(1)[1]
  same({ found.code, found.lnum }, { "no-matching-overload", 3 })
  same(line(4):sub(found.col + 1, found.end_col), "light.power * taps")
  go_to(4, "light")
  vim.lsp.buf.code_action({ apply = true })
  errors_become(0)
  same(line(4), "  /* é🙂 */ let 𝒳 = light.power * f32(taps);")
end

local function hover()
  go_to(4, "taps")
  vim.lsp.buf.hover()
  wait_for("the hover window", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local shown = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  assert(vim.list_contains(shown, "const taps: u32 = 4u"), vim.inspect(shown))
  assert(vim.list_contains(shown, "size 4, alignment 4"), vim.inspect(shown))
  vim.api.nvim_win_close(window, true)
end

local function rename()
  for _, step in ipairs({ { 5, "𝒳", "lit" }, { 1, "power", "watts" } }) do
    local number, old, new = unpack(step)
    go_to(number, old)
    vim.lsp.buf.rename(new)
    wait_for("a rename", function()
      return line(number):find(new)
    end)
  end
  same(line(4), "  /* é🙂 */ let lit = light.watts * f32(taps);")
  same(line(5), "  /* é🙂 */ return lit;")
end

local function completion(client)
  vim.fn.append(4, "  /* é🙂 */ let half_typed = max(light. ")
  errors_become(1)
  vim.api.nvim_win_set_cursor(0, { 5, #line(5) - 1 })
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local items = client:request_sync("textDocument/completion", params, 20000).result.items
  local offered = vim.tbl_map(function(item)
    return item.label .. ": " .. item.detail
  end, items)
  same(offered, { "watts: f32", "colour: vec3<f32>" })
  vim.cmd("5delete")
  errors_become(0)
end

local function formatting()
  vim.lsp.buf.format({ timeout_ms = 20000 })
  same(vim.fn.getline(1, 5), { "struct Light {", "    watts: f32,", "    colour: vec3f,", "}", "" })
end

for _, case in ipairs({ { "utf-8", "\n" }, { "utf-16", "\r\n" }, { "utf-32", "\n" } }) do
  local encoding, ending = unpack(case)
  local status
  vim.lsp.config("tinct", {
    capabilities = { general = { positionEncodings = { encoding } } },
    on_exit = function(code)
      status = code
    end,
  })
  local path = vim.fn.tempname() .. " é.wgsl"
  local file = assert(io.open(path, "wb"))
  file:write(table.concat(SHADER, ending), ending)
  file:close()
  vim.cmd.edit(vim.fn.fnameescape(path))

  diagnostics_and_their_fixes()
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  same(client.offset_encoding, encoding)
  hover()
  rename()
  completion(client)
  formatting()

  vim.cmd("bwipeout!")
  client:stop()
  wait_for("the server to end", function()
    return status ~= nil
  end)
  same(status, 0)
  io.write("ok: ", encoding, "\n")
end
