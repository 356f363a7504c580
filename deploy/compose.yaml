# Harchaon behind HTTPS. Put DOMAIN and POSTGRES_PASSWORD in deploy/.env: see docs/hosts/hosting.md.
name: harchaon

x-app: &app
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    HARCHAON_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    DATABASE_URL: postgresql://harchaon:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/harchaon
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started
  restart: unless-stopped

services:
  migrate:
    <<: *app
    command: harchaon migrate --no-input
    depends_on:
      postgres:
        condition: service_healthy
    restart: "no"

  web:
    <<: *app
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 1m
      start_period: 1m

  worker:
    <<: *app
    command: celery -A harchaon worker --pool solo --queues celery

  notices:
    <<: *app
    command: celery -A harchaon worker --pool solo --queues notices

  beat:
    <<: *app
    command: celery -A harchaon beat

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: harchaon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U harchaon
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis: # It holds nothing that the next minute's sweep would not find again.
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  certificates:
  data:
  postgres:
