FROM python:3.11-slim AS build
RUN python -m venv /opt/farmers-wife
ENV PATH=/opt/farmers-wife/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY requirements/run.txt requirements/
RUN pip install --requirement requirements/run.txt
COPY . .
RUN pip install --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home farmer && install -d -o farmer -m 700 /data
COPY --from=build /opt/farmers-wife /opt/farmers-wife
ENV PATH=/opt/farmers-wife/bin:$PATH DATA_DIR=/data PYTHONUNBUFFERED=1
USER farmer
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["farmers-wife"]
CMD ["serve", "--host", "0.0.0.0"]
