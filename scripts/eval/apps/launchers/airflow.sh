#!/usr/bin/env bash
# Airflow: schedules and watches data pipelines, with a React interface on REST. Login: demo / demo-password-1.
# Usage: airflow.sh install | airflow.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"

# Points Airflow at the site in the current folder.
use_site() {
  export HOME="$PWD" AIRFLOW_HOME="$PWD" PYTHONPATH="$PWD" PATH="$app/env/bin:$PATH"
  export AIRFLOW__CORE__LOAD_EXAMPLES=false AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION=false AIRFLOW__LOGGING__LOGGING_LEVEL=WARNING
  export AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS=demo:admin AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE="$PWD/passwords.json"
  export AIRFLOW__API_AUTH__JWT_SECRET=for-local-tests-only-for-local-tests-only-for-local-tests-only-demo
  export AIRFLOW__API__SECRET_KEY=for-local-tests-only
  export AIRFLOW__CORE__FERNET_KEY= # Values are stored as plain text, where a task's judge can read them.
}

# The site is migrated and seeded once, here. Its airflow.cfg is dropped, because it names this folder.
# The package allows newer libraries than it works with.
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge apache-airflow=3.1.8 python=3.12 'sqlalchemy<2.1'
  rm -rf site
  mkdir -p site/dags
  cd site
  cp "$here/loopback.py" sitecustomize.py
  echo '{ "demo": "demo-password-1" }' > passwords.json
  cat > dags/shop.py <<'EOF'
from datetime import datetime

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, chain

for name, description, schedule, tag, steps in [
    ("sales_report", "Adds up each day's orders.", "@daily", "finance", ["fetch_orders", "sum_by_region", "send_summary"]),
    ("invoice_export", "Hands invoices to the accountant.", "@weekly", "finance", ["collect_bills", "upload_bills"]),
    ("warehouse_sync", "Copies stock levels to the shop.", "@hourly", "stock", ["read_levels", "update_shop"]),
    ("customer_backup", "Keeps a copy of the address book.", "@daily", "upkeep", ["dump_tables", "store_dump"]),
    ("newsletter_digest", "Picks the month's best offers.", "@monthly", "marketing", ["rank_offers", "draft_letter"]),
]:
    with DAG(name, description=description, schedule=schedule, tags=[tag], start_date=datetime(2025, 1, 1)):
        chain(*[EmptyOperator(task_id=step) for step in steps])
EOF
  use_site
  airflow db migrate
  airflow dags reserialize
  airflow dags test sales_report
  airflow dags test invoice_export
  airflow variables set report_recipient finance@example.com --description 'Who gets the sales report'
  airflow variables set batch_size 500 --description 'Rows in each upload'
  airflow variables set legacy_ftp_folder /outgoing --description 'No longer read'
  airflow connections add shop_database --conn-type generic --conn-host db.example.com --conn-login reports
  airflow pools set exports 4 'Uploads to other companies'
  rm airflow.cfg
)

# No scheduler runs, so a triggered run stays queued and the data changes only when someone changes it.
serve_app() {
  cp -r "$app/site/." .
  use_site
  exec airflow api-server --host 127.0.0.1 --port "$port" --workers 1
}

source "$(dirname "$0")/dispatch.sh"
