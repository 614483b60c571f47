#!/usr/bin/env bash
# Mailman 3 with Postorius: server-rendered administration of mailing lists. Login: demo / demo-password-1.
# Usage: mailman.sh install | mailman.sh serve PORT
set -euo pipefail

# jQuery is linked by a relative path, so it is unpacked even where the system has it.
install_app() (
  cd "$app"
  packages="$(missing_for mailman3 python3-django-postorius)"
  unpack $packages libjs-jquery
  relink
)

# Of Mailman's core, only the REST service runs, so no mail is received or sent. It ends when this process does.
start_core() {
  cat > mailman.cfg <<EOF
[mailman]
layout: here
site_owner: demo@example.com
[paths.here]
var_dir: $state/var
[mta]
incoming: mailman.mta.null.NullMTA
[webservice]
hostname: 127.0.0.1
port: $core_port
workers: 1
EOF
  setpriv --pdeathsig TERM /usr/bin/python3 -c 'from mailman.bin.runner import main; main()' -C mailman.cfg --runner=rest:0:1 &
  for _ in $(seq 300); do curl -s -o /dev/null "http://127.0.0.1:$core_port" && return; sleep 0.2; done
  return 1
}

serve_app() {
  local core_port
  core_port="$(/usr/bin/python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')"
  export PYTHONPATH="$state:$app/root/usr/lib/python3/dist-packages" DJANGO_SETTINGS_MODULE=settings
  start_core
  cat > settings.py <<EOF
SECRET_KEY = "for-local-tests-only"
DEBUG = USE_TZ = True
ROOT_URLCONF = "urls"
STATIC_URL = "/static/"
SITE_ID = 1
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "web.db"}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
MAILMAN_REST_API_URL = POSTORIUS_TEMPLATE_BASE_URL = "http://127.0.0.1:$core_port"
MAILMAN_REST_API_USER, MAILMAN_REST_API_PASS = "restadmin", "restpass"
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_URL = "account_login", "list_index", "account_logout"
INSTALLED_APPS = ["django.contrib." + name for name in "admin auth contenttypes sessions sites messages staticfiles humanize".split()] + [
    "postorius", "django_mailman3", "django_gravatar", "allauth", "allauth.account", "allauth.socialaccount"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "postorius.middleware.PostoriusMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.i18n",
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
        "django_mailman3.context_processors.common",
        "postorius.context_processors.postorius",
    ]},
}]
EOF
  cat > urls.py <<'EOF'
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

urlpatterns = [
    path("", RedirectView.as_view(url="/postorius/lists/")),
    path("postorius/", include("postorius.urls")),
    path("", include("django_mailman3.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]
EOF
  /usr/bin/python3 -m django migrate -v 0
  /usr/bin/python3 -m django shell -c '
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django_mailman3.lib.mailman import get_mailman_client, get_mailman_user
from django_mailman3.models import MailDomain

demo = User.objects.create_superuser("demo", "demo@example.com", "demo-password-1")
EmailAddress.objects.create(user=demo, email=demo.email, verified=True, primary=True)
get_mailman_user(demo)
domain = get_mailman_client().create_domain("example.com")
MailDomain.objects.create(site_id=1, mail_domain="example.com")
for name, description, members in [
    ("announce", "News for everyone", ["Priya Nair", "Tom Becker", "Maria Silva", "Lars Berg"]),
    ("choir", "Rehearsals and concerts", ["Maria Silva"]),
    ("gardeners", "Seeds and tools", ["Tom Becker", "Lars Berg"]),
    ("retired", "No longer in use", []),
]:
    mailing_list = domain.create_list(name)
    mailing_list.settings["description"] = description
    mailing_list.settings.save()
    mailing_list.add_owner(demo.email)
    for member in members:
        address = member.split()[0].lower() + "@example.org"
        mailing_list.subscribe(address, member, pre_verified=True, pre_confirmed=True, pre_approved=True)
'
  exec /usr/bin/python3 -m django runserver --noreload "127.0.0.1:$port"
}

source "$(dirname "$0")/dispatch.sh"
