#!/usr/bin/env bash
# Django's admin site over a small shop schema. Login: demo / demo-password-1.
# Usage: django-admin.sh install | django-admin.sh serve PORT
set -euo pipefail

install_app() (
  cd "$app"
  unpack python3-django python3-asgiref python3-sqlparse python3-tz libjs-jquery
)

serve_app() {
  export PYTHONPATH="$state:$app/root/usr/lib/python3/dist-packages" DJANGO_SETTINGS_MODULE=settings
  mkdir shop
  touch shop/__init__.py
  cat > settings.py <<'EOF'
SECRET_KEY = "for-local-tests-only"
DEBUG = True
ROOT_URLCONF = "urls"
STATIC_URL = "/static/"
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = ["shop"] + [
    "django.contrib." + name for name in "admin auth contenttypes sessions messages staticfiles".split()]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]},
}]
EOF
  cat > urls.py <<'EOF'
from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("admin/", admin.site.urls), path("", RedirectView.as_view(url="/admin/"))]
EOF
  cat > shop/models.py <<'EOF'
from django.db import models

class Named(models.Model):
    name = models.CharField(max_length=100, unique=True)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self):
        return self.name

class Supplier(Named):
    email = models.EmailField(blank=True)

class Tag(Named):
    pass

class Product(Named):
    supplier = models.ForeignKey(Supplier, on_delete=models.CASCADE)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    status = models.CharField(max_length=10, default="draft", choices=[("draft", "Draft"), ("live", "Live")])
    featured = models.BooleanField(default=False)
    available_from = models.DateField(null=True, blank=True)
    tags = models.ManyToManyField(Tag, blank=True)
EOF
  cat > shop/admin.py <<'EOF'
from django.contrib import admin
from .models import Product, Supplier, Tag

admin.site.register([Supplier, Tag], search_fields=["name"])
admin.site.register(
    Product, list_display=["name", "supplier", "price", "status"], list_filter=["status", "supplier"],
    search_fields=["name"], autocomplete_fields=["supplier"], filter_horizontal=["tags"], list_per_page=5)
EOF
  python3 -m django migrate --run-syncdb -v 0
  python3 -m django shell -c '
from django.contrib.auth.models import User
from shop.models import Product, Supplier, Tag
User.objects.create_superuser("demo", "demo@example.test", "demo-password-1")
suppliers = [Supplier.objects.create(name=n) for n in ("Nordic Home", "Kyoto Ceramics")]
tags = [Tag.objects.create(name=n) for n in ("gift", "kitchen", "sale")]
for i, name in enumerate(["Oak shelf", "Teapot", "Wool blanket", "Rice bowl", "Desk lamp", "Tea cup", "Linen apron"]):
    product = Product.objects.create(
        name=name, supplier=suppliers[i % 2], price=12 + 7 * i, status="live" if i < 5 else "draft")
    product.tags.add(tags[i % 3])
'
  exec python3 -m django runserver --noreload "127.0.0.1:$port"
}

source "$(dirname "$0")/dispatch.sh"
