from .lessons import lesson_page as lesson_page
from .own_data import own_data_page as own_data_page
from .single_chart import chart_page as chart_page
from .site import site_files as site_files
from .views import view_page as view_page
