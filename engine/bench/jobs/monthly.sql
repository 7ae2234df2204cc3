select category, year(order_date) as year, month(order_date) as month, sum(quantity) as pieces
from read_csv('${DATA}/orders.csv') as orders
join read_csv('${DATA}/products.csv') as products using (product)
where contains(product, 'a')
group by all
order by all
