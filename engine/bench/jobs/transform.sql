select order_id,
  case when amount * quantity >= 10000 then 'large' when quantity > 5 then 'bulk' else 'small' end as size,
  upper(substring(product, 1, 3)) || '/' || customer_id as code,
  case when contains(product, 'e') then replace(product, '-', ' no. ') else trim(product) end as label
from read_csv('${DATA}/orders.csv', header = true, columns = {'order_id': 'bigint', 'customer_id': 'integer', 'product': 'varchar', 'quantity': 'integer', 'amount': 'decimal(12,2)', 'order_date': 'date'}) as orders
