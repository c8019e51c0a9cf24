FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md /source/
COPY exercises /source/exercises
COPY lossquiz /source/lossquiz
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd lossquiz \
    && install --directory --owner lossquiz --mode 700 /data

USER lossquiz
ENV LOSSQUIZ_DATA=/data
VOLUME /data
EXPOSE 8000
CMD ["lossquiz", "serve", "--host", "0.0.0.0"]
