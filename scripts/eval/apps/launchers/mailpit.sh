#!/usr/bin/env bash
# Mailpit: a webmail-style inbox. It never delivers mail.
# Usage: mailpit.sh install | mailpit.sh serve PORT
set -euo pipefail

install_app() {
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge mailpit=1.30.1
}

# message FROM_NAME FROM_ADDRESS SUBJECT TAG TEXT
message() {
  "$app/env/bin/mailpit" sendmail -S "unix:$state/smtp.sock" -f "$2" demo@example.test <<EOF
From: $1 <$2>
To: demo@example.test
Subject: $3
X-Tags: $4
Content-Type: text/html; charset=utf-8

<h1>$3</h1><p>$5</p>
EOF
}

serve_app() {
  local pid mailpit=("$app/env/bin/mailpit" --database "$state/mailpit.db" --smtp "unix:$state/smtp.sock:600"
    --disable-version-check --smtp-disable-rdns --block-remote-css-and-fonts)

  # Seed over a Unix socket, so that the port opens only once the data is there.
  "${mailpit[@]}" --listen "unix:$state/seed.sock:600" > seed.log 2>&1 &
  pid=$!
  trap "kill $pid" EXIT
  for _ in $(seq 300); do [ -S smtp.sock ] && break; sleep 0.1; done
  message 'Acme Billing' billing@example.test 'Invoice 1042 is due' billing 'Please pay 120.00 EUR by 15 March.'
  message 'Acme Billing' billing@example.test 'Receipt for invoice 1041' billing 'We received 80.00 EUR.'
  message 'Priya Nair' priya@example.test 'Lunch on Friday?' team 'The noodle place at 12:30.'
  message 'Acme Shop' shop@example.test 'Your order has shipped' orders 'The tracking number is ZX-48213.'
  message 'Tom Becker' tom@example.test 'Notes from the kickoff' team 'Budget approved.'
  kill "$pid"
  wait "$pid" || true
  trap - EXIT

  rm -f smtp.sock
  exec "${mailpit[@]}" --listen "127.0.0.1:$port"
}

source "$(dirname "$0")/dispatch.sh"
