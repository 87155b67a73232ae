kiansom_add_folders()
