select city, segment, sum(amount * quantity) as revenue, count(*) as sales
from read_csv('${DATA}/orders.csv', header = true, columns = {'order_id': 'bigint', 'customer_id': 'integer', 'product': 'varchar', 'quantity': 'integer', 'amount': 'decimal(12,2)', 'order_date': 'date'}) as orders
join read_csv('${DATA}/customers.csv', header = true, columns = {'customer_id': 'integer', 'name': 'varchar', 'city': 'varchar', 'segment': 'varchar'}) as customers using (customer_id)
where order_date >= '2022-01-01'
group by city, segment
order by city, segment
