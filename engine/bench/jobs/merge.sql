select order_id, name, city, amount * quantity as total, order_date
from read_csv('${DATA}/orders_sorted.csv', header = true, columns = {'order_id': 'bigint', 'customer_id': 'integer', 'product': 'varchar', 'quantity': 'integer', 'amount': 'decimal(12,2)', 'order_date': 'date'}) as orders_sorted
join read_csv('${DATA}/customers_sorted.csv', header = true, columns = {'customer_id': 'integer', 'name': 'varchar', 'city': 'varchar', 'segment': 'varchar'}) as customers_sorted using (customer_id)
