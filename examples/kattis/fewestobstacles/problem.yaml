name: Fewest Obstacles
uuid: 5d0c1f0e-7a0b-4b55-9a4e-3c2f6d1b8e47
source: returned-knight
license: permission
rights_owner: The returned-knight project
validation: custom
