FROM python:3.13-slim
ENV HARCHAON_DATA=/data PYTHONUNBUFFERED=1
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --system --create-home harchaon \
    && install -d -o harchaon -m 700 /data
USER harchaon
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["granian", "--interface", "wsgi", "--host", "0.0.0.0", "--port", "8000", "--workers", "2", \
     "--blocking-threads", "160", "--respawn-failed-workers", "harchaon.wsgi:application"]
