FROM python:3.12-slim
COPY pyproject.toml README.md LICENSE NOTICE /src/
COPY src /src/src
RUN pip install --no-cache-dir "/src[server,files]" && useradd --create-home zhaiyao
USER zhaiyao
# Kernels are cached for one kind of processor. This one is any x86-64 since about 2015; drop it on Arm.
ENV NUMBA_CPU_NAME=x86-64-v3 NUMBA_CPU_FEATURES=""
RUN zhaiyao warmup
EXPOSE 8000
CMD ["zhaiyao", "serve", "--host", "0.0.0.0"]
