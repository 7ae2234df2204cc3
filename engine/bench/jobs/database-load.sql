order_id bigint, customer_id integer, product text, quantity integer, amount numeric(12,2), order_date date
