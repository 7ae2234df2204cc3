select review_id, title, body, name
from read_csv('${DATA}/reviews.csv', header = true, columns = {'review_id': 'bigint', 'customer_id': 'integer', 'title': 'varchar', 'body': 'varchar'}) as reviews
join read_csv('${DATA}/customers.csv', header = true, columns = {'customer_id': 'integer', 'name': 'varchar', 'city': 'varchar', 'segment': 'varchar'}) as customers using (customer_id)
