-- The contents of shop.db.
create table customers (customer_id text primary key, shop text, city text, country text);
insert into customers values
  ('C-101', 'Canal Cycles', 'Utrecht', 'NL'),
  ('C-102', 'Velo Nord', 'Lille', 'FR'),
  ('C-103', 'Radhaus am Ring', 'Köln', 'DE'),
  ('C-104', 'Spoke & Chain', 'Bristol', 'GB'),
  ('C-105', 'Ruota Libera', 'Torino', 'IT'),
  ('C-106', 'Sykkelverkstedet', 'Bergen', 'NO'),
  ('C-107', 'Pedal, Inc.', 'Dublin', 'IE'),
  ('C-108', 'Bici del Mar', 'València', 'ES'),
  ('C-109', 'Kolo Servis', 'Brno', 'CZ'),
  ('C-110', 'Hill Climb Bikes', 'Sheffield', 'GB'),
  ('C-111', 'Fietsen Centraal', 'Gent', 'BE'),
  ('C-112', 'Stadtrad Werkstatt', 'Graz', 'AT');
create table sales (order_id integer primary key, shop text, total decimal(12,2));
