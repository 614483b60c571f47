#!/usr/bin/env bash
# TodoMVC: one to-do list in several front-end frameworks. Data lives in localStorage.
# Usage: todomvc.sh install | todomvc.sh serve PORT
set -euo pipefail

install_app() {
  npm install --prefix "$app" --no-audit --no-fund --ignore-scripts todomvc@0.1.1
}

serve_app() {
  # Only self-contained examples are served: some of the others call hosted back ends.
  local src="$app/node_modules/todomvc" name
  mkdir -p www/examples
  for name in react vue angularjs backbone vanillajs; do
    cp -r "$src/examples/$name" www/examples/
  done
  cp "$src/learn.json" www/

  # Opening /seed.html once resets the browser's lists to three known items.
  cat > www/seed.html <<'EOF'
<!doctype html><title>Seeded</title>
<script>
  const todos = [['Buy oat milk', false], ['Renew passport', false], ['Book dentist', true]]
    .map(([title, completed], i) => ({ id: i + 1, title, completed }));
  const put = (key, value) => localStorage.setItem(key, JSON.stringify(value));
  localStorage.clear();
  for (const key of ['react-todos', 'todos-vuejs', 'todos-angularjs']) put(key, todos);
  put('todos-vanillajs', { todos });
  localStorage.setItem('todos-backbone', todos.map((t) => t.id).join());
  for (const t of todos) put('todos-backbone-' + t.id, { ...t, id: String(t.id), order: t.id });
</script>
EOF
  exec python3 -m http.server "$port" --bind 127.0.0.1 --directory www
}

source "$(dirname "$0")/dispatch.sh"
