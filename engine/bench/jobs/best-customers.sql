select customer_id, name, spent, latest
from (select customer_id, sum(amount) as spent, max(order_date) as latest from read_csv('${DATA}/orders.csv', header = true, columns = {'order_id': 'bigint', 'customer_id': 'integer', 'product': 'varchar', 'quantity': 'integer', 'amount': 'decimal(12,2)', 'order_date': 'date'}) as orders group by customer_id)
join read_csv('${DATA}/customers.csv', header = true, columns = {'customer_id': 'integer', 'name': 'varchar', 'city': 'varchar', 'segment': 'varchar'}) as customers using (customer_id)
where spent > 8000
order by spent desc, customer_id
