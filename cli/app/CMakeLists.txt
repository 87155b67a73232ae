kiansom_add_folders()

kiansom_commands(app SOURCES api.cpp PUBLIC app_sanliujiu app_shuanglu app_xingshen)
