select customer_id, count(*) as orders, sum(amount) as total, max(order_date) as latest
from read_csv('${DATA}/orders.csv', header = true, columns = {'order_id': 'bigint', 'customer_id': 'integer', 'product': 'varchar', 'quantity': 'integer', 'amount': 'decimal(12,2)', 'order_date': 'date'}) as orders
group by customer_id
