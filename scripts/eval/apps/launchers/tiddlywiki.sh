#!/usr/bin/env bash
# TiddlyWiki: a single-page notebook that saves each note to a file.
# Usage: tiddlywiki.sh install | tiddlywiki.sh serve PORT
set -euo pipefail

install_app() {
  npm install --prefix "$app" --no-audit --no-fund --ignore-scripts tiddlywiki@5.4.1
}

# note FILE TITLE TAGS TEXT
note() {
  printf 'title: %s\ntags: %s\ncreated: 20240301090000000\nmodified: 20240301090000000\n\n%s' \
    "$2" "$3" "$4" > "wiki/tiddlers/$1.tid"
}

serve_app() {
  local tw="$app/node_modules/tiddlywiki/tiddlywiki.js"
  node "$tw" wiki --init server > /dev/null
  mkdir -p wiki/tiddlers
  note site-title '$:/SiteTitle' '' 'Team notebook'
  note default '$:/DefaultTiddlers' '' 'Welcome'
  note Welcome 'Welcome' '' 'Start with [[Release checklist]] or [[Lentil soup]].'
  note 'Release checklist' 'Release checklist' 'Work' $'# Freeze the branch\n# Update the changelog\n# Tag the release'
  note 'Kickoff meeting' 'Kickoff meeting' 'Work Meetings' 'Budget approved. Priya owns the migration.'
  note 'Lentil soup' 'Lentil soup' 'Recipes' 'Red lentils, cumin and lemon. Simmer for 25 minutes.'
  # The online plugin library is switched off by removing its tag.
  note library '$:/config/OfficialPluginLibrary' '' ''
  exec node "$tw" wiki --listen host=127.0.0.1 port="$port"
}

source "$(dirname "$0")/dispatch.sh"
