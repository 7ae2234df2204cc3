select visit_id, customer_id, segment
from read_csv('${DATA}/visits.csv', header = true, columns = {'visit_id': 'bigint', 'name': 'varchar', 'city': 'varchar'}) as visits
join read_csv('${DATA}/customers.csv', header = true, columns = {'customer_id': 'integer', 'name': 'varchar', 'city': 'varchar', 'segment': 'varchar'}) as customers using (name, city)
