# LossQuiz on PostgreSQL and Redis. See docs/administration.md.

x-lossquiz: &lossquiz
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://lossquiz@postgres/lossquiz
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    REDIS_URL: redis://redis:6379/0
    LOSSQUIZ_URL: ${LOSSQUIZ_URL:-http://localhost:8000}
    EMAIL_URL: ${EMAIL_URL:-}
    LOSSQUIZ_EMAIL_FROM: ${LOSSQUIZ_EMAIL_FROM:-}
    LOSSQUIZ_VISITORS: ${LOSSQUIZ_VISITORS:-true}
    LOSSQUIZ_FRAME_ANCESTORS: ${LOSSQUIZ_FRAME_ANCESTORS:-}
    LOSSQUIZ_LOG: ${LOSSQUIZ_LOG:-}
  logging:
    driver: local # which rotates, so that the log cannot fill the disk
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *lossquiz
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s

  worker:
    <<: *lossquiz
    command: [lossquiz, worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: lossquiz
      # There is no default: the image refuses to start without a password.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=lossquiz]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # It only wakes the workers, so it keeps nothing on disk.
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]

volumes:
  postgres:
