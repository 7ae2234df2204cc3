"""Some of the benchmark's jobs in Polars: polars_jobs.py JOB DATA OUTPUT. Money is decimal, so the rows are Tenon's."""
import sys
from datetime import date

import polars as pl
from polars import col

job, data, output = sys.argv[1:]
orders = pl.scan_csv(f"{data}/orders.csv", schema_overrides={"amount": pl.Decimal(12, 2), "order_date": pl.Date})
customers = pl.scan_csv(f"{data}/customers.csv")


def hash_join() -> pl.LazyFrame:
    return orders.join(customers, on="customer_id").select(
        "order_id", "name", "city", (col("amount") * col("quantity")).alias("total"), "order_date")


def revenue() -> pl.LazyFrame:
    return (orders.filter(col("order_date") >= date(2022, 1, 1)).join(customers, on="customer_id")
            .group_by("city", "segment").agg(revenue=(col("amount") * col("quantity")).sum(), sales=pl.len())
            .sort("city", "segment"))


def best_customers() -> pl.LazyFrame:
    return (orders.group_by("customer_id").agg(spent=col("amount").sum(), latest=col("order_date").max())
            .filter(col("spent") > 8000).join(customers, on="customer_id").select("customer_id", "name", "spent", "latest")
            .sort("spent", "customer_id", descending=[True, False]))


def monthly() -> pl.LazyFrame:
    return (pl.scan_csv(f"{data}/orders.csv", try_parse_dates=True).filter(col("product").str.contains("a", literal=True))
            .join(pl.scan_csv(f"{data}/products.csv"), on="product")
            .group_by("category", year=col("order_date").dt.year(), month=col("order_date").dt.month())
            .agg(pieces=col("quantity").sum()).sort("category", "year", "month"))


{"hash": hash_join, "revenue": revenue, "best-customers": best_customers, "monthly": monthly}[job]().sink_csv(output)
