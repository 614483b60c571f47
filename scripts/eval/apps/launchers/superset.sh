#!/usr/bin/env bash
# Superset: charts and dashboards over SQL databases. Login: demo / demo-password-1.
# Usage: superset.sh install | superset.sh serve PORT
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"

# Points Superset at the site in the current folder.
use_site() {
  export HOME="$PWD" SUPERSET_HOME="$PWD" PYTHONPATH="$PWD" FLASK_APP='superset.app:create_app()'
}

# The site is migrated and seeded once, here. The package allows newer libraries than it works with.
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge superset=4.1.2 python=3.11 \
    flask-appbuilder=4.8.1 'flask-limiter<3.13' 'marshmallow<4' 'setuptools<81' 'wtforms<3'
  rm -rf site
  mkdir site
  cd site
  cp "$here/loopback.py" sitecustomize.py
  cat > superset_config.py <<'EOF'
from superset.config import TALISMAN_CONFIG

SECRET_KEY = "for-local-tests-only"
LOG_LEVEL = "WARNING"
PREVENT_UNSAFE_DB_CONNECTIONS = False  # The shop's data is an SQLite file.
TALISMAN_CONFIG["content_security_policy"]["img-src"] = ["'self'", "blob:", "data:"]  # Blocks the telemetry pixel.
EOF
  sqlite3 shop.db <<'EOF'
create table orders (id integer primary key, placed date, region text, product text, amount real);
insert into orders (placed, region, product, amount) values ('2025-03-03', 'North', 'Coffee', 42), ('2025-03-10', 'South', 'Tea', 18),
  ('2025-04-01', 'North', 'Tea', 27), ('2025-04-14', 'West', 'Coffee', 63), ('2025-05-06', 'South', 'Cocoa', 12);
create table customers (id integer primary key, name text, email text, country text);
insert into customers (name, email, country) values ('Priya Nair', 'priya@example.org', 'India'),
  ('Tom Becker', 'tom@example.org', 'Germany'), ('Maria Silva', 'maria@example.org', 'Portugal');
create table refunds (id integer primary key, order_id integer, amount real);
insert into refunds (order_id, amount) values (2, 18);
EOF
  use_site
  ../env/bin/superset db upgrade 2> seed.log
  ../env/bin/superset fab create-admin --username demo --password demo-password-1 --firstname Demo --lastname User --email demo@example.com
  ../env/bin/superset init 2>> seed.log
  ../env/bin/python - <<'EOF'
import json
from superset.app import create_app

with create_app().test_request_context():
    from flask import g
    from superset import db, security_manager
    from superset.connectors.sqla.models import SqlaTable
    from superset.models.core import Database
    from superset.models.dashboard import Dashboard
    from superset.models.slice import Slice
    from superset.models.sql_lab import SavedQuery

    demo = g.user = security_manager.find_user("demo")

    def add(record):
        db.session.add(record)
        db.session.commit()
        return record

    shop = add(Database(database_name="Shop", sqlalchemy_uri="sqlite:///shop.db"))
    tables = {name: add(SqlaTable(table_name=name, schema="main", database=shop, owners=[demo])) for name in ["orders", "customers"]}
    for table in tables.values():
        table.fetch_metadata()
    charts = [
        add(Slice(slice_name=name, description=description, viz_type=kind, datasource_type="table", datasource_id=tables[table].id, owners=[demo],
                  params=json.dumps({"viz_type": kind, "groupby": [column], "metric": "count", "metrics": ["count"]})))
        for name, description, kind, table, column in [
            ("Orders by region", "Counted when the order is placed.", "pie", "orders", "region"),
            ("Best-selling products", "Refunds are not taken off.", "table", "orders", "product"),
            ("Customers by country", "By billing address.", "pie", "customers", "country"),
            ("Orders per day", "Closed on Sundays.", "table", "orders", "placed"),
        ]
    ]
    for title, published, shown in [
        ("Sales overview", True, charts[:2]),
        ("Customer insights", True, charts[2:3]),
        ("Warehouse workload", False, charts[3:]),
        ("Quarterly review", False, charts[:3]),
        ("Old campaign", False, []),
    ]:
        add(Dashboard(dashboard_title=title, published=published, slices=shown, owners=[demo]))
    for label, sql in [("Large orders", "select * from orders where amount > 40"), ("Mailing list", "select name, email from customers")]:
        add(SavedQuery(label=label, sql=sql, schema="main", database=shop, user=demo))
EOF
)

serve_app() {
  cp -r "$app/site/." .
  use_site
  exec "$app/env/bin/superset" run --host 127.0.0.1 --port "$port" --with-threads
}

source "$(dirname "$0")/dispatch.sh"
