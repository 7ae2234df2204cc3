select *
from read_csv('${DATA}/orders.csv', header = true, columns = {'order_id': 'bigint', 'customer_id': 'integer', 'product': 'varchar', 'quantity': 'integer', 'amount': 'decimal(12,2)', 'order_date': 'date'}) as orders
order by customer_id, order_date desc, order_id
