select order_id, amount, city, category, week
from read_csv('${DATA}/orders.csv', header = true, columns = {'order_id': 'bigint', 'customer_id': 'integer', 'product': 'varchar', 'quantity': 'integer', 'amount': 'decimal(12,2)', 'order_date': 'date'}) as orders
join read_csv('${DATA}/customers.csv', header = true, columns = {'customer_id': 'integer', 'name': 'varchar', 'city': 'varchar', 'segment': 'varchar'}) as customers using (customer_id)
join read_csv('${DATA}/products.csv', header = true, columns = {'product': 'varchar', 'category': 'varchar'}) as products using (product)
join read_csv('${DATA}/days.csv', header = true, columns = {'order_date': 'date', 'week': 'integer'}) as days using (order_date)
