if ! command -v Rscript; then
	apt-get update
	DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends r-base-core
fi
