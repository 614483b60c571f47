#!/usr/bin/env bash
# Wagtail: a Django CMS with a page tree and a rich-text editor. Login: demo / demo-password-1.
# Usage: wagtail.sh install | wagtail.sh serve PORT
set -euo pipefail

# The project is Wagtail's own template, with one page type and one snippet added. It is migrated once, here.
install_app() (
  cd "$app"
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge wagtail=7.3.1 python=3.12
  rm -rf site
  mkdir site
  env/bin/wagtail start bakery site
  cd site
  cat >> home/models.py <<'EOF'

from wagtail.fields import RichTextField
from wagtail.snippets.models import register_snippet

class ArticlePage(Page):
    intro = models.CharField(max_length=200, blank=True)
    body = RichTextField(blank=True)
    content_panels = Page.content_panels + ["intro", "body"]
    template = "base.html"

@register_snippet
class Author(models.Model):
    name = models.CharField(max_length=100)
    email = models.EmailField(blank=True)

    def __str__(self):
        return self.name
EOF
  printf '%s\n' 'WAGTAIL_ENABLE_UPDATE_CHECK = False' 'WAGTAIL_GRAVATAR_PROVIDER_URL = None' \
    'WAGTAIL_ENABLE_WHATS_NEW_BANNER = False' >> bakery/settings/dev.py
  ../env/bin/python manage.py makemigrations -v 0 home
  ../env/bin/python manage.py migrate -v 0
  ../env/bin/python manage.py shell -v 0 <<'EOF'
from django.contrib.auth.models import User
from home.models import ArticlePage, Author, HomePage

demo = User.objects.create_superuser("demo", "demo@example.com", "demo-password-1")
for title, text, live in [
    ("Spring opening hours", "We open at eight.", True),
    ("Lentil soup", "Simmer for an hour.", True),
    ("Coffee from Huila", "Notes of cherry.", True),
    ("Iced coffee", "Back in June.", True),
    ("Summer party", "Bring a friend.", False),
]:
    page = HomePage.objects.get().add_child(instance=ArticlePage(title=title, body=f"<p>{text}</p>", live=False, owner=demo))
    revision = page.save_revision(user=demo, log_action=True)
    if live:
        revision.publish(user=demo)

for name in ["Priya Nair", "Tom Becker", "Maria Silva"]:
    Author.objects.create(name=name, email=name.split()[0].lower() + "@example.com")
EOF
)

serve_app() {
  cp -r "$app/site/." .
  exec "$app/env/bin/python" manage.py runserver --noreload "127.0.0.1:$port"
}

source "$(dirname "$0")/dispatch.sh"
